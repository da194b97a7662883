"""Finding things on a page as a person does."""


def press(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).click()


def prompt(page):
    return page.locator(".prompt")


def total(page, player):
    return page.locator(".player", has=page.get_by_role("heading", name=player, exact=True)).locator(".total")
