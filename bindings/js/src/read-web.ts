export async function read(url: URL): Promise<BufferSource> {
  return (await fetch(url)).arrayBuffer();
}
