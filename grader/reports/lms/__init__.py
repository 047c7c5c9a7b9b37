"""Files for an LMS or a spreadsheet, made from results."""
