import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
    { ignores: ['dist'] },
    js.configs.recommended,
    ...typescript.configs.strict,
    // These scripts run partly in Node and partly in a page, so their globals are those of both.
    { files: ['**/*.js'], rules: { 'no-undef': 'off' } },
];
