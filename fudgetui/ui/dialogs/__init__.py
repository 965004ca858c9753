"""The dialogs that open over the table. Each is imported only when it is asked for."""
