"""Results kept in rows and columns, as text or in a workbook."""
