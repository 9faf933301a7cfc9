// A reader's work, one record for each exercise. It never leaves their browser.
const savedWork = {
  prefix: "bayes-to-bits:",
  unsaved: new Map(), // what the browser refused to keep, so that this visit still works

  get(number) {
    try {
      const kept = JSON.parse(localStorage.getItem(this.prefix + number));
      return { ...kept, ...this.unsaved.get(number) };
    } catch {
      return { ...this.unsaved.get(number) };
    }
  },

  // Returns whether the change will outlast the page.
  update(number, change) {
    const record = { ...this.get(number), ...change };
    try {
      localStorage.setItem(this.prefix + number, JSON.stringify(record));
      this.unsaved.delete(number);
    } catch {
      this.unsaved.set(number, record);
    }
    dispatchEvent(new Event("work-changed"));
    return !this.unsaved.has(number);
  },

  forget() {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(this.prefix)) localStorage.removeItem(key);
    dispatchEvent(new Event("work-changed"));
  },
};
