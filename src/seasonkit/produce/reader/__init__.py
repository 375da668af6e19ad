"""Read the spreadsheet that a teacher really has, or say exactly what is wrong with it.

files     bytes to sheets, through csv_text or workbook
header    which row is the header; columns: what each column holds
body      which rows are items, and which are headings and notes
grid, rows, lists    the layouts, which read cells through marks, spans and kinds
draft     gathers the items, the problems and the notes
reading   puts those steps together
"""
