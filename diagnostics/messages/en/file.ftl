# Loading a compiled file. Each refusal is one line, so it carries its own advice.
damaged-program = this compiled file is damaged or cut short; get a fresh copy or compile it again
    .explain =
        A `.gbc` file carries a checksum, and this one does not match. That happens when a download
        breaks off, or when the file is saved from a text editor or sent as text.
newer-program = this compiled file has format { $version }, newer than this release reads ({ $supported }); update gpss
    .explain =
        Each release runs the `.gbc` files of all earlier ones, but not those in a later format.
        Install the latest release, or compile the model's source with this one.
invalid-program = this compiled file is invalid (it fails the `{ $flaw }` check); compile the model again
    .explain =
        Before a `.gbc` file runs, every index, jump and operand in it is checked. This file has a
        good checksum and still fails, so it was altered after `gpssc` wrote it.
