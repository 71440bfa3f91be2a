"""Tables: from a file to a `Table`, and from a `Table` in any layout to items."""
