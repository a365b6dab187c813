// The example, played from end to end.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";

import { CHECKOUT } from "../support/game_folder.js";
import { assertNear } from "../support/session.js";

export const TOUR = {
  async "the guide waits for the player, and leads over the isle and into its cave"(
    session,
    context,
  ) {
    const isle = readFileSync(path.join(CHECKOUT, "pipeline/isle.ron"), "utf8");
    session.folder.build(session.orogen, { isle });
    await session.open("isle", { colliderDistance: 30, coverDistance: 0 });
    const { stops, lead, longestLead, metres, rock } = await session.run(async () => {
      const { FAR } = await import("./guide.js");
      const tour = await (await import("./tour.js")).Tour.start();
      const stops = tour.guide.stops.length;
      await tour.stand(300);
      const { lead } = tour;
      await tour.follow();
      const { x, y, z } = tour.walker.object.position;
      const rock = game.terrain.heightAt(x, z) - y;
      tour.end();
      return { stops, lead, longestLead: FAR, metres: tour.metres, rock };
    });
    context.diagnostic(`${metres.toFixed()} m`);
    assert.equal(stops, 4);
    assertNear(lead, longestLead, 0.5);
    assert(metres > 500, `it walked ${metres} m`);
    assert(rock > 10, `it ended under ${rock} m of rock`);
  },
};
