"""The marker's desk: a local web page, and spreadsheets, for entering human marks."""
