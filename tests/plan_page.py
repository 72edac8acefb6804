"""Opening the Jump tab's Plan page, and waiting for its answers."""


def opened(app, text, side=None, task=None):
    app.open(text, side)
    app.tab("Jump")
    tab = app.window.jump_tab
    if task:
        app.tab("Plan", tab.pages.tabBar())
        app.push(task)
    return tab


def until(app, condition):
    app.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
