"""What follows from orders and from time."""
