from io import BytesIO

from openpyxl import Workbook


def saved(book):
    book.save(data := BytesIO())
    return data.getvalue()


def workbook(**tabs):
    """Each tab's rows, by its title."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    return book


def xlsx(**tabs):
    return saved(workbook(**tabs))
