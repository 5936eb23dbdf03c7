"""The table in which a paste of several records is checked, corrected and saved."""
