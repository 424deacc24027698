"""Small instances to be searched by hand, and what a worksheet says of them."""
