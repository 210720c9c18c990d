/**
 * Decodes images with the browser's codecs. It reads them back through WebGL, because a 2D canvas blackens what is
 * transparent, and mipmaps then give leaves dark edges.
 */
export class ImageReader {
    #gl: WebGL2RenderingContext | null = null;

    /** RGBA bytes with straight alpha, and the width and the height, which are at most `largest`. */
    async read(file: Uint8Array<ArrayBuffer>, largest: number): Promise<[Uint8Array, number, number]> {
        const asStored = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' } as const;
        let bitmap = await createImageBitmap(new Blob([file]), asStored);
        const scale = Math.min(largest / Math.max(bitmap.width, bitmap.height), 1);
        const [width, height] = [bitmap.width, bitmap.height].map(size => Math.max(Math.round(size * scale), 1));
        if (scale < 1) {
            const whole = bitmap;
            bitmap = await createImageBitmap(whole, { ...asStored, resizeWidth: width, resizeHeight: height, resizeQuality: 'high' });
            whole.close();
        }

        const gl = (this.#gl ??= document.createElement('canvas').getContext('webgl2'));
        if (!gl) throw new Error('this browser has no WebGL 2');
        const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
        gl.bindFramebuffer(gl.FRAMEBUFFER, target);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        const texels = new Uint8Array(4 * width * height);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
        gl.deleteFramebuffer(target);
        gl.deleteTexture(texture);
        bitmap.close();
        return [texels, width, height];
    }

    /** A page may have only a few contexts at a time. */
    dispose(): void {
        this.#gl?.getExtension('WEBGL_lose_context')?.loseContext();
    }
}
