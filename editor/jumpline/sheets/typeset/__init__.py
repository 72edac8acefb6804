"""Setting blocks on pages, with Typst and the templates in resources/typst."""
