// Starts `bas2rs lsp` for Sinclair BASIC files, and runs the open one in a terminal.

const { basename, dirname } = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;
/** @type {vscode.Terminal | undefined} */
let terminal;

const settings = () => vscode.workspace.getConfiguration("bas2rs");
const command = () => settings().get("path", "bas2rs");

/** @param {vscode.TextEditor} editor */
async function run({ document }) {
  if (document.isUntitled) {
    vscode.window.showErrorMessage("Save the listing in a file first.");
    return;
  }
  if (document.isDirty && !(await document.save())) return;
  // No shell reads these, so a file's name stays a name.
  const words = ["run", ...settings().get("runFlags", []), document.fileName];
  terminal?.dispose();
  terminal = vscode.window.createTerminal({
    name: basename(document.fileName),
    cwd: dirname(document.fileName),
    shellPath: command(),
    shellArgs: words,
    // The panel is too low for a screen of 24 rows.
    location: { viewColumn: vscode.ViewColumn.Beside },
  });
  terminal.show();
}

/** @param {vscode.TextEditor} editor */
function renumber({ document }) {
  vscode.commands
    .executeCommand("bas2rs.renumber", document.uri.toString())
    .then(undefined, (error) => vscode.window.showErrorMessage(error.message));
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerTextEditorCommand("bas2rs.run", run),
    vscode.commands.registerTextEditorCommand("bas2rs.renumberFile", renumber),
  );
  const server = { command: command(), args: ["lsp"] };
  client = new LanguageClient("bas2rs", server, { documentSelector: [{ language: "sinclair-basic" }] });
  await client.start().catch(() => {
    vscode.window.showErrorMessage(`Cannot start ${command()}. Install it, or give its place in the setting bas2rs.path.`);
  });
}

module.exports = { activate, deactivate: () => client?.stop() };
