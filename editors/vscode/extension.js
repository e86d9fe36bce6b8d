const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = workspace.getConfiguration("rulelang").get("program");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "rulelang" }));
  client = new LanguageClient("rulelang", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(
      `"${command}" could not be started. Install rulelang, or say where it is in the setting "rulelang.program".`,
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
