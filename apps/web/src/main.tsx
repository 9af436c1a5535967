import { render } from "preact";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/components.css";
import "./styles/episode.css";
import "./styles/debrief.css";
import "./styles/map.css";
import "./styles/play.css";
import "./styles/dashboard.css";
import "./styles/benchmarks.css";

render(<App />, document.getElementById("app") as HTMLElement);
