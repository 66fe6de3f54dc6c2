/** The row of tabs, which the arrow keys move along. */

import { byId } from "../dom";

const tabs = Array.from(document.querySelectorAll<HTMLElement>("[role=tab]"));
const panelOf = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";

export let shown = "";

/** The panel gets a `show` event. */
export function showTab(panel: string): void {
  shown = panel;
  for (const tab of tabs) {
    const selected = panelOf(tab) === panel;
    tab.ariaSelected = String(selected);
    tab.tabIndex = selected ? 0 : -1;
    byId(panelOf(tab)).hidden = !selected;
  }
  byId(panel).dispatchEvent(new Event("show"));
}

for (const [index, tab] of tabs.entries()) {
  tab.onclick = () => {
    showTab(panelOf(tab));
  };
  tab.onkeydown = ({ key }) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    const next = to === undefined ? undefined : tabs.at(to % tabs.length);
    next?.focus();
    next?.click();
  };
}
