"""Wang, Liu & Ahalt (1996), "On temporal generalization of simple recurrent networks"."""
