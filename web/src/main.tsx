// The page starts here, from a link, from the work that was stored, or from the example.
import { render } from "preact";
import "../../src/report/document/table.js";
import { App } from "./App";
import { messageOf } from "./engine/client";
import { openWork } from "./work";

const page = document.getElementById("page") ?? document.body;

openWork().then(
  (opened) => {
    page.replaceChildren();
    render(<App opened={opened} />, page);
  },
  (error: unknown) => {
    page.textContent = `The engine cannot start in this browser. Try a newer Chrome, Edge, Firefox or Safari. ${messageOf(error)}`;
  },
);
