"""The options that say what to read, for every command that takes a source."""

from typing import Annotated, Any

from typer import Argument, Option

Source = Annotated[
    str | None,
    Argument(
        metavar="[SOURCE]",
        help="A DuckDB file, a database URL, a data file or glob, or - for standard input. "
        "Without it, --table is looked up in --db.",
        show_default=False,
    ),
]


def _option(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


def source_options(
    table: Annotated[str | None, _option("NAME", "The table or view to read.")] = None,
    query: Annotated[str | None, _option("SQL", "A SELECT to read. In it, a data file is called `source`.")] = None,
    where: Annotated[str | None, _option("SQL", "Read only the rows that meet this condition.")] = None,
    layout: Annotated[
        str | None,
        _option("KIND", "What a row is: lines (the default: one item of a basket), baskets, onehot or attributes."),
    ] = None,
    basket: Annotated[
        list[str] | None, _option("COL", "The column or SQL expression that identifies a basket. Repeatable.")
    ] = None,
    item: Annotated[str | None, _option("COL", "The column or SQL expression that identifies an item.")] = None,
    quantity: Annotated[
        str | None, _option("COL", "Keep an item only if its quantities in the basket add up to more than 0.")
    ] = None,
    item_name: Annotated[str | None, _option("COL", "Label each item with its commonest name.")] = None,
    exclude_item: Annotated[
        list[str] | None, _option("ITEM", "Leave out this item, or this column of onehot or attributes. Repeatable.")
    ] = None,
    fold_case: Annotated[
        bool, Option("--fold-case", help="Merge all items that differ only in letter case or outer spaces.")
    ] = False,
    exact_items: Annotated[bool, Option("--exact-items", help="Take items exactly as they are spelled.")] = False,
    header: Annotated[
        bool | None,
        Option(
            "--header/--no-header",
            help="Whether a file has column names. Without them, columns go by number. Default: yes, but for baskets.",
            show_default=False,
        ),
    ] = None,
    separator: Annotated[
        str | None, _option("CHAR", "What splits a text file's cells. Default: comma, semicolon, tab or pipe.")
    ] = None,
    item_separator: Annotated[str | None, _option("TEXT", "What splits the items in one cell of a basket.")] = None,
    encoding: Annotated[str | None, _option("NAME", "A text file's encoding. Default: UTF-8.")] = None,
    sheet: Annotated[str | None, _option("NAME|N", "The sheet of a workbook.")] = None,
    decimal: Annotated[str | None, _option(".|,", "The decimal mark, where a file's numbers leave it open.")] = None,
    date_format: Annotated[
        str | None, _option("FORMAT", "How dates are spelled, such as %d/%m/%Y, where a file leaves it open.")
    ] = None,
    bins: Annotated[
        int | None, _option("N", "How many ranges to cut an attribute's numbers into. Default: 4. 0 cuts none.")
    ] = None,
    time: Annotated[str | None, _option("COL", "The lines' date or time. A basket's is its earliest line's.")] = None,
    since: Annotated[str | None, _option("DATE", "Read the baskets from this day on.")] = None,
    until: Annotated[str | None, _option("DATE", "Read the baskets up to the end of this day.")] = None,
    last: Annotated[
        str | None, _option("SPAN", "Read this many days (90d) or weeks (12w), up to --until or the newest basket.")
    ] = None,
    category: Annotated[
        list[str] | None, _option("COL", "Mine this column's values beside the items. Repeatable, from the finest.")
    ] = None,
    catalog: Annotated[
        str | None,
        _option("SOURCE", "A file or table of products, whose columns --category, --item-name and --item may name."),
    ] = None,
    catalog_table: Annotated[str | None, _option("NAME", "The table, where the catalog is in a database.")] = None,
    catalog_key: Annotated[str | None, _option("COL", "The catalog's key. Default: the item column's name.")] = None,
    by: Annotated[
        str | None, _option("EXPR", "Also mine each value of this column or SQL expression as a segment.")
    ] = None,
    customer: Annotated[
        str | None, _option("COL", "Count each rule's customers, and split holdout and folds by customer.")
    ] = None,
    value: Annotated[str | None, _option("EXPR", "A line's total, for each rule's revenue and opportunity.")] = None,
) -> None:
    """Only the signature is used."""
