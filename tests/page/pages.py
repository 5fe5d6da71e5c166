"""Opens the table page as each kind of device would, over plain http."""

from playwright.async_api import expect

from tests.samples import ROOT

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
    "tablet": {"viewport": {"width": 820, "height": 1100}, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "tv": {"viewport": {"width": 1920, "height": 1080}},
}
expect.set_options(timeout=15_000)


class Pages:
    def __init__(self, browser, service):
        self.browser, self.service, self.errors = browser, service, []

    async def open(self, token, device, path="/", **options):
        context = await self.browser.new_context(**DEVICES[device], **{"reduced_motion": "reduce", **options})
        context.set_default_timeout(15_000)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        await page.goto(f"{self.service.page_url}{path}" + (f"#token={token}" if token else ""))
        return page

    async def gm(self, device="desktop", **options):
        page = await self.open(self.service.host_token, device, **options)
        await expect(page.get_by_role("navigation")).to_be_visible()
        return page

    async def phone(self, name, **options):
        page = await self.open(self.service.token(name), "phone", **options)
        await expect(page.get_by_role("heading", level=1)).to_have_text(name)
        return page

    async def screen(self, **options):
        page = await self.open(self.service.token("screen"), "tv", **options)
        await expect(page.locator(".party")).to_be_attached()
        return page


async def press(scope, *names):
    for name in names:
        await scope.get_by_role("button", name=name, exact=isinstance(name, str)).click()


async def type_dice(page, *faces):
    for face in faces:
        await expect(page.locator(".sf-prompt:visible")).to_have_attribute("aria-busy", "false")
        await press(page.locator(".sf-pad"), str(face))


def outcome(page, number):
    return page.locator(f"main [data-attack='{number}']")


async def serious_faults(page):
    """What axe-core finds, and anything that pushes the page sideways."""
    await page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = (await page.evaluate("axe.run({ preload: false })"))["violations"]
    faults = [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
    too_wide = await page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return faults + ["wider than the window"] * too_wide
