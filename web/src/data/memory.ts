type Area = 'localStorage' | 'sessionStorage';

export const storedName = (name: string): string => `playledger:${name}`;

/** A browser may refuse storage altogether. The page then works, and forgets on a reload. */
export function recall(name: string, area: Area = 'localStorage'): string | undefined {
  try {
    return window[area].getItem(storedName(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string | undefined, area: Area = 'localStorage'): void {
  try {
    if (value === undefined) window[area].removeItem(storedName(name));
    else window[area].setItem(storedName(name), value);
  } catch {
    // See `recall`.
  }
}

export function rememberedNames(prefix: string, area: Area = 'localStorage'): string[] {
  try {
    const names = Object.keys(window[area]).filter((name) => name.startsWith(storedName(prefix)));
    return names.map((name) => name.slice(storedName('').length));
  } catch {
    return [];
  }
}
