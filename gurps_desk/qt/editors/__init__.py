"""The dialogs that edit a whole row, a body plan or a profile."""
