from django import template

register = template.Library()


@register.filter
def qr_source(address: str) -> str:
    """A QR code as the `src` of an image."""
    import segno

    return segno.make_qr(str(address), error="m").svg_data_uri(scale=8, light="#fff")
