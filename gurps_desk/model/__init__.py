"""What is stored in a campaign file. Nothing here is derived."""
