"""The recurrent networks of Wang, Liu & Ahalt, and of Abu-Bakar & Chater."""
