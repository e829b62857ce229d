export { sceneHtml } from "../library/scene-html.ts";
