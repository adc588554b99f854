// A page of one reel.
import { loadReel, playReel } from "./player.js";

document.querySelector("main").hidden = false;
playReel(document.querySelector(".nb-player"), await loadReel("reel"));
