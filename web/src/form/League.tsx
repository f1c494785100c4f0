// A league is a built-in one, a rule file of the user's, or the import of a workbook.
import { useMemo, useState } from "preact/hooks";
import type { Adopted, Upload } from "../engine/types";
import { downloadUpload, upload } from "../files";
import { useAnswer } from "../hooks";
import { useSetup, without } from "./context";
import { DropZone } from "./DropZone";
import { Control, Dialog, Remove, Select } from "./fields";

export function isRuleFile({ name }: Upload): boolean {
  return name.toLowerCase().endsWith(".toml");
}

export function LeagueFields() {
  const { setup, change, checked } = useSetup();
  const [imported, setImported] = useState<Adopted["import"]>();
  const own = setup.files.filter(isRuleFile).map(({ name }) => [name, name] as const);
  const adopt = (adopted: Adopted, join: () => void) => {
    join();
    setImported(adopted.import);
  };
  return (
    <>
      <Select
        label="Rules"
        field="league"
        value={setup.league}
        options={[...(checked?.leagues ?? []), ...own]}
        onChange={(league) => change({ league })}
      />
      <DropZone zone="league" label="Or add your league's rule file or workbook" onAdopted={adopt} />
      <Files />
      {imported && (
        <Dialog title="Your league has been read" onClose={() => setImported(undefined)}>
          <pre tabindex={0}>{imported[0]}</pre>
          <p>
            Your tables are now played, over the rules that were chosen before. Where a cell could not be read, the
            built-in value stays, and the report says so. <b>{setup.league}</b>, in the list of files, says how each
            column was read.
          </p>
          <button onClick={() => downloadUpload(imported[1])}>Save the list of unused cells</button>
        </Dialog>
      )}
    </>
  );
}

export function Files() {
  const { setup, change } = useSetup();
  const [edited, setEdited] = useState<Upload>();
  return (
    <>
      {setup.files.length > 0 && (
        <ul class="chips" aria-label="Your files">
          {setup.files.map((file, place) => (
            <li key={file.name}>
              <button class="link" onClick={() => (isRuleFile(file) ? setEdited(file) : downloadUpload(file))}>
                {file.name}
              </button>
              <Remove
                what={file.name}
                onClick={() =>
                  change({ files: without(setup.files, place), league: setup.league === file.name ? "" : setup.league })
                }
              />
            </li>
          ))}
        </ul>
      )}
      {edited && (
        <Dialog title={edited.name} onClose={() => setEdited(undefined)}>
          <FileEditor file={edited} />
        </Dialog>
      )}
    </>
  );
}

function FileEditor({ file }: { file: Upload }) {
  const { setup, setSetup } = useSetup();
  const first = useAnswer(useMemo(() => ({ ask: "read_file", file }) as const, [file])).reply;
  const [text, setText] = useState<string>();
  const edit = async (next: string) => {
    setText(next);
    const changed = await upload(new File([next], file.name));
    setSetup((now) => ({ ...now, files: now.files.map((it) => (it.name === file.name ? changed : it)) }));
  };
  return (
    <>
      <Control label="Its text" field="league" hint="Your files lie side by side here, so name each without a folder.">
        {(described) => (
          <textarea
            {...described}
            class="code"
            rows={18}
            wrap="off"
            spellcheck={false}
            value={text ?? first}
            onInput={(event) => void edit(event.currentTarget.value)}
          />
        )}
      </Control>
      <button onClick={() => downloadUpload(setup.files.find((it) => it.name === file.name) ?? file)}>
        Save a copy
      </button>
    </>
  );
}
