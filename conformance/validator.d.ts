declare module "gltf-validator" {
  export function validateBytes(
    data: Uint8Array,
    options: { externalResourceFunction(uri: string): Promise<Uint8Array> },
  ): Promise<{ issues: { messages: { severity: number; code: string; message: string }[] } }>;
}
