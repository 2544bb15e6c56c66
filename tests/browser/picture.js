// Takes the README's picture, after cargo build: node tests/browser/picture.js docs/images/site.png

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";
import { playUndermine } from "./rig.js";

const { game, mails } = playUndermine(["Bolt", "Cog", "Dynamo"], 7);
const urls = [mails.report, `${game.page("replay")}#nweek-6`, game.page("index")];
const frames = urls.map((url) => `<iframe src="${url}" scrolling=no></iframe>`);
const style =
  "body{display:flex;gap:20px;margin:20px;background:#3d2a1a}iframe{width:375px;height:960px;border:0}";
const path = join(game.folder, "picture.html");
writeFileSync(path, `<!doctype html><style>${style}</style>${frames.join("")}`);

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1205, height: 1000 } });
await page.goto(pathToFileURL(path).href, { waitUntil: "networkidle" });
await page.screenshot({ path: process.argv[2] ?? "site.png" });
await browser.close();
game.remove();
