"""A teacher's form as a browser would send it, to be sent now or later."""

from html.parser import HTMLParser


class OpenForm(HTMLParser):
    """The page that asks first, reached by a link or by a button's ``pressed`` form."""

    def __init__(self, client, address, pressed=None):
        super().__init__()
        follow = client.get if pressed is None else client.post
        self.client, self.page = client, follow(address, pressed, follow=True)
        self.address, self.text = self.page.wsgi_request.get_full_path(), self.page.text
        self.fields = {}
        self.feed(self.text.partition('<form class="box confirm')[2].partition("</form>")[0])
        assert "seen" in self.fields, "The page asks for no confirmation."

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "select":
            self.select = found["name"]
        elif tag == "option" and "selected" in found:
            self.fields[self.select] = found["value"]
        elif tag == "input" and (found.get("type") != "checkbox" or "checked" in found):
            self.fields.setdefault(found["name"], []).append(found.get("value", ""))

    def send(self, **changes):
        return self.client.post(self.address, self.fields | changes, follow=True)


def confirm(client, address, **changes):
    return OpenForm(client, address).send(**changes)
