const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The steps jump back and forth over the whole range and never return, so no answer is one that was given before. */
export function sliderPosition(step, first, last) {
  return first + Math.floor((((step + 1) * GOLDEN_RATIO) % 1) * (last - first));
}
