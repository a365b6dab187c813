// The whole clusters at the start of a batch. They stay there from one fill to the next, so that a
// moving camera costs what has changed and not a whole forest.

/** @typedef {{ slots: Uint32Array, fill: number }} Resident Where each of its instances is. */

export class Residents {
  /** @type {Map<object, Resident>} By cluster. */
  #all = new Map();
  /** @type {Resident[]} For each slot. */
  #owners = [];
  /** @type {number[]} For each slot, its index in its owner's `slots`. */
  #indices = [];
  #fill = 0;

  /** The slots that they take. */
  get count() {
    return this.#owners.length;
  }

  /** @type {(cluster: object) => boolean} Whether it is there. If so, it stays for this fill. */
  keep(cluster) {
    const resident = this.#all.get(cluster);
    if (resident) resident.fill = this.#fill;
    return resident !== undefined;
  }

  /** @param {(from: number, to: number) => void} move Fills the gaps of those that were not kept. */
  evict(move) {
    for (const [cluster, { slots, fill }] of this.#all) {
      if (fill === this.#fill) continue;
      for (const slot of slots) this.#free(slot, move);
      this.#all.delete(cluster);
    }
    this.#fill++;
  }

  /** @type {(cluster: object, instances: number) => void} They take the next slots. */
  add(cluster, instances) {
    const resident = { slots: new Uint32Array(instances), fill: -1 };
    this.#all.set(cluster, resident);
    for (let index = 0; index < instances; index++) {
      resident.slots[index] = this.count;
      this.#owners.push(resident);
      this.#indices.push(index);
    }
  }

  /** @type {(slot: number, move: (from: number, to: number) => void) => void} The last takes its place. */
  #free(slot, move) {
    const last = this.count - 1;
    const [owner, index] = [this.#owners[last], this.#indices[last]];
    move(last, slot);
    owner.slots[index] = slot;
    this.#owners[slot] = owner;
    this.#indices[slot] = index;
    this.#owners.pop();
    this.#indices.pop();
  }
}
