// Fails if Khronos's validator finds an error in any file: validate_glb.js FILE...
const { readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { validateBytes } = require("gltf-validator");

async function main() {
  for (const file of process.argv.slice(2)) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    console.log(`${basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter((message) => message.severity <= 1).slice(0, 5)) {
      console.log(`  ${issue.pointer}: ${issue.message}`);
    }
    if (issues.numErrors > 0) process.exitCode = 1;
  }
}

main();
