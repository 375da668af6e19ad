"""Read the spreadsheet or list that a teacher really has, or say exactly what is wrong with it.

A file goes once through three stages, which `reading` calls in turn:

1. Cells      `files` turns bytes into a `sheet`, through `csv_text` or `workbook`.
2. Columns    `table` finds the header and its rows, or has `pasted` cut lines in two.
              `columns` then judges what each column is, by its heading and its contents.
3. Items      `items` gathers the rows that are not `asides`, with the months that `timing` reads.

`spans`, `marks`, `kinds` and `headings` say what one cell's text means, and know nothing of sheets.
`report` collects what is wrong, what was assumed, and what a person could be asked.
"""
