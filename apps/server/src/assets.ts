/**
 * The shipped static files. This is the only path that the server takes from its own location. It holds
 * from src/ and from dist/, and in a bundle in any dist/ folder that has a copy of dist/public.
 */
export const PUBLIC_DIR: URL = new URL("../dist/public/", import.meta.url);
