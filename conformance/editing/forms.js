// The forms that the schema gives, and adding, reordering, renaming and deleting.

import assert from "node:assert/strict";

import { middleOf } from "../live/setting.js";
import {
  YARD,
  button,
  editTest,
  field,
  hold,
  inOneLine,
  look,
  plain,
  press,
  saved,
  says,
  type,
} from "./setting.js";

const GROUND = `
    materials: [
        (name: "grass", color: (90, 130, 60)),
        (name: "sand", color: (220, 190, 120)),
        (name: "snow", color: (245, 245, 250), mask: Slope(above: 30)),
    ],
    scatter: [(name: "reeds", density: 50, mask: Material("sand"))],
    paint: [(material: "sand", points: [(64, 64)], radius: 20)],`;

editTest("a form has the schema's docs and defaults", { yard: YARD }, async ({ project, page }) => {
  await press(page, "Landscape", "landscape", "Hills");
  assert.equal(await field(page, "soil").getAttribute("placeholder"), "24");
  await field(page, "follow").hover();
  await page.locator("#doc", { hasText: /own slope\. From 0 to 1\.5\. Default: 0\.3\./ }).waitFor();
  await press(page, "Reset landscape");

  await button(page, "Road lane").click();
  const label = await middleOf(page, ".scrub:text-is('width')");
  await hold(page, label, { x: label.x + 80, y: label.y });
  await says(page, "Showing a draft");
  await page.mouse.up();
  await saved(page);
  await type(page, "blend", "4");
  await type(page, "banks", "30");
  assert.equal(project.read("yard"), YARD.replace("width: 8", "width: 10, banks: 30"));
});

editTest("masks are nested, and materials reordered", { a: plain(GROUND) }, async (live) => {
  const { project, page } = live;
  const choose = async (name, option) => {
    await field(page, name).selectOption(option);
    await saved(page);
  };
  await button(page, "Material snow").click();
  await choose("mask", "All");
  await press(page, "Add to mask value");
  await choose("mask 2", "Not");
  await choose("mask 2 value", "Height");
  await type(page, "mask 2 above", "70");
  await press(page, "Move mask 2 up");
  await look(page, "masks");
  await press(page, "Earlier");
  await page.getByRole("heading", { name: "Material snow" }).waitFor();
  const mask = `mask: All([Not(Height(above: 70)), Slope(above: 30)])), (name: "sand"`;
  assert(inOneLine(project.read("a")).includes(mask), project.read("a"));
});

const WINTER = `Grid(
    extends: ["a.ron"],
    paint: [(material: "sand", points: [(9, 9)], radius: 5)],
)
`;

editTest(
  "a name carries its references along, and a deletion offers ways on",
  { a: plain(GROUND), winter: WINTER },
  async ({ project, page }) => {
    const texts = () => ["a", "winter"].map((name) => project.read(name));
    await button(page, "Material sand").click();
    await type(page, "name", "dune");
    const renamed = [plain(GROUND), WINTER].map((text) => text.replaceAll('"sand"', '"dune"'));
    assert.deepEqual(texts(), renamed);

    await button(page, "Delete Material dune").click();
    const question = await page.getByRole("dialog").innerText();
    assert.match(question, /`reeds` in `scatter`, in a[^]*an item of `paint`, in winter/);
    await look(page, "deleting");
    await page.getByLabel("In its place").selectOption("snow");
    await press(page, "Use that instead");
    assert.equal(project.read("winter"), WINTER.replace("sand", "snow"));
    await press(page, "Undo");
    await says(page, "Undid");
    assert.deepEqual(texts(), renamed);

    await press(page, "Material dune", "Delete Material dune", "Delete them too");
    assert.doesNotMatch(texts().join(), /dune|reeds/);
  },
);

/** What needs a file, or a tool. */
const ASKS = ["Stamp", "Keep", "Mesh", "Image", "File", "Like"];

const EVERYTHING = plain(`
    masks: {"steep": Slope(above: 30)},
    landscape: Hills(),
    water: (sea_level: 0),
    layers: [
        Road(name: "lane", points: [(20, 220), (236, 220)], width: 8),
        River(name: "beck", points: [(20, 30), (236, 30)], width: 9, depth: 2),
    ],${GROUND}`);

editTest("a new value of every kind is valid", { a: EVERYTHING }, async ({ project, page }) => {
  const places = {
    insert: ["layers", "solids", "holes", "checks", "materials", "scatter", "cover", "paint"],
    set: ["control", "landscape", "displace", "scheme", "region"],
  };
  const { made, refused } = await page.evaluate(tryStarters, { places, skipped: ASKS });
  assert.deepEqual(refused, []);
  assert(made > 65, `only ${made} were made`);
  assert.equal(project.read("a"), EVERYTHING);
});

/** Saves and undoes a new value of each variant in each place. Runs in the page. */
async function tryStarters({ places, skipped }) {
  const modules = ["recipe/server", "schema/schema", "schema/starter", "site"];
  const loaded = await Promise.all(modules.map((name) => import(`/page/edit/${name}.js`)));
  const { Server, Schema, Starter, Site } = Object.assign({}, ...loaded);
  const server = new Server(new URLSearchParams(location.search).get("token"));
  const schema = new Schema(await server.schema());
  const { root, version } = await server.outline("a");
  const site = new Site(root, schema, { builtGround: () => ({ heightAt: () => 20 }) });
  const refused = [];
  let made = 0;
  for (const [op, fields] of Object.entries(places)) {
    for (const name of fields) {
      const { type: whole, field } = schema.slotAt(root, [name]);
      const type = whole.item ?? whole;
      const variants = schema.variantsOf(type).filter((it) => !skipped.includes(it.name));
      for (const variant of variants.length > 0 ? variants : [undefined]) {
        const starter = new Starter(site, [128, 128]);
        const value = variant ? starter.variant(variant) : starter.value(type);
        const rivals = field.replaces.filter((it) => root.fields[it]);
        const change = [
          { op, path: [name], value },
          ...rivals.map((it) => ({ op: "remove", path: [it] })),
        ];
        try {
          const saved = await server.apply({
            terrain: "a",
            version,
            label: "",
            action: { change },
          });
          if (saved.version !== version) await server.step("undo", "a");
          made += 1;
        } catch (error) {
          refused.push(`${name} ${variant?.name}: ${error}`);
        }
      }
    }
  }
  return { made, refused };
}
