"""Read the spreadsheet or list that a teacher really has, or say exactly what is wrong with it.

A file goes once through four stages, which `reading` calls in turn:

1. Cells      `core.spreadsheets` turns bytes into a `sheet`.
2. Columns    `layout` finds the header and its rows, or has `pasted` cut lines in two.
              `columns` then judges what each column is, by its contents and its heading.
3. Items      `items` gathers the rows, with the months that `timing` reads.
4. The rest   `leftovers` lists each cell that no stage used, and asks about any with a month.

So no stage can drop anything: it can only tell the `report` which cells it has used. The report
also collects what is wrong, what was assumed, and what a person could be asked. `spans`, `marks`,
`kinds`, `headings` and `asides` say what one cell's text means.
"""
