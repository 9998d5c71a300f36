package io.github.fbcp.internal.inplace;

import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.mapping.Binding;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.source.file.FilePart;
import io.github.fbcp.internal.source.file.Outline;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.storage.Store;
import java.util.ArrayList;
import java.util.List;

/**
 * All that files must share to be loaded together.
 *
 * @param columns their own, without those of their folders
 */
record Shape(
    Store store, Form form, List<SourceColumn> columns, List<Input> inputs, boolean pointMayGroup) {

  /** Matches the file's columns to the table's as any load does, with the same failures. */
  static Shape of(FilePart part, Outline file, Encoding encoding) {
    List<Input> inputs = new ArrayList<>();
    int own = file.ownColumns().size();
    for (Binding binding : encoding.mapper().bindings(file.columns())) {
      int source = binding.source();
      if (source >= own) {
        String name = file.columns().get(source).name();
        inputs.add(new Input(binding.column(), -1, file.folderValues().get(source - own), name));
      } else {
        inputs.add(
            new Input(binding.column(), source, binding.constantFor(part, encoding.loadId()), ""));
      }
    }
    Declined.when(
        Storage.needsIdentityOutsideAzure(file.blob().store()),
        "the server would show an Entra identity to a host that is not Azure's");
    // Whether the server decodes a URL is not documented, and a miss may load nothing in silence.
    Declined.when(
        !file.blob().blob().name().matches("[\\w./=-]+"),
        "the name " + file.blob().blob().name() + " would have to be encoded");
    Form form =
        switch (file.format()) {
          case CSV -> CsvForm.of(file);
          case JSON -> JsonForm.of(file);
          case PARQUET -> ParquetForm.of(file, inputs);
          case BCP_CHARACTER, BCP_WIDE, BCP_NATIVE ->
              throw new Declined("COPY INTO does not read bcp's files");
        };
    return new Shape(file.blob().store(), form, file.ownColumns(), inputs, file.pointMayGroup());
  }
}
