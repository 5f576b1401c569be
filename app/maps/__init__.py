"""The samples and the answers over the inputs, and as each layer sees them."""
