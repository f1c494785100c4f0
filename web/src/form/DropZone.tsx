// A drop zone takes files that are dropped on it or chosen through it, and has the engine add them to the set-up.
import { useState } from "preact/hooks";
import { ask, messageOf } from "../engine/client";
import type { Adopted, Zone } from "../engine/types";
import { upload } from "../files";
import { useSetup } from "./context";

const ENDINGS = ".toml,.xlsx,.ods,.csv,.tsv,.txt,.json";

export function DropZone({
  zone,
  label,
  onAdopted,
}: {
  zone: Zone;
  label: string;
  /** Without this, the files simply join the set-up. */
  onAdopted?: (adopted: Adopted, merge: () => void) => void;
}) {
  const { setup, merge } = useSetup();
  const [error, setError] = useState<string>();
  const [isReading, setIsReading] = useState(false);
  const take = async (files: File[]) => {
    if (files.length === 0) return;
    setError(undefined);
    setIsReading(true);
    try {
      const adopted = await ask({ ask: "adopt", setup, zone, files: await Promise.all(files.map(upload)) });
      const join = () => merge(setup, adopted.setup);
      if (onAdopted) onAdopted(adopted, join);
      else join();
    } catch (cause) {
      setError(messageOf(cause));
    }
    setIsReading(false);
  };
  return (
    <>
      <label
        class="drop"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          void take([...(event.dataTransfer?.files ?? [])]);
        }}
      >
        <input
          type="file"
          multiple
          accept={ENDINGS}
          onChange={({ currentTarget }) => {
            void take([...(currentTarget.files ?? [])]);
            // The same file can then be chosen again, after it has been mended.
            currentTarget.value = "";
          }}
        />
        {isReading ? "Reading…" : label}
      </label>
      <p role="alert" class="mistake">
        {error}
      </p>
    </>
  );
}
