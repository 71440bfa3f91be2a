"""The built-in tasks: one module a family, with its parameters in parameters/."""
