// What the page takes from the scripts of the explanation page, which are not modules.

/* global ArgumentView, CELL, GridView, Layout, NO_STEP, colourLegend, draw, drawNode, gridKey, make,
   ruleKey, rulesUsed, setLegend, stepButtons, unpack */

export default {
  ArgumentView, CELL, GridView, Layout, NO_STEP, colourLegend, draw, drawNode, gridKey, make,
  ruleKey, rulesUsed, setLegend, stepButtons, unpack,
};
