package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Program;
import dev.stowage.programs.Workspace;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.UnsupportedException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Decrypts SOPS files as Kluctl does: after templating, and with whatever keys the user's environment offers. */
final class Encrypted {
    private static final Pattern CHECKSUM = Pattern.compile("mac\"? ?[:=]\\s*\"?ENC\\[AES256_GCM,");

    private Encrypted() {}

    static boolean is(String text) {
        return text.contains("ENC[AES256_GCM,") && CHECKSUM.matcher(text).find();
    }

    /** Tells the redactor of every value that was encrypted. The file's extension gives the format. */
    static byte[] decrypt(String text, Path source, ReadContext context) {
        Origin origin = Origin.of(source);
        if (context.sources().isConfined()) {
            throw new UnsupportedException(
                    origin, "SOPS with the controller's own keys", "Decrypt it in a run of the command line.");
        }
        Path folder = context.programs().workspace().scratch("sops");
        try {
            Path input = Workspace.write(folder.resolve("encrypted-" + source.getFileName()), text.getBytes(UTF_8));
            Path output = folder.resolve("plain");
            if (context.programs()
                    .command(Program.SOPS)
                    .in(folder)
                    .args("decrypt", "--output", output.toString(), input.toString())
                    .run()
                    .failed()) {
                throw new StowageException(
                        origin,
                        "sops cannot decrypt it",
                        "Try it with sops decrypt. An age key is read from SOPS_AGE_KEY_FILE.");
            }
            byte[] plain = Folders.bytes(output);
            hide(text, new String(plain, UTF_8), source, context.redactor());
            return plain;
        } finally {
            Workspace.delete(folder);
        }
    }

    private static void hide(String encrypted, String plain, Path source, Redactor redactor) {
        if (Manifests.isManifestFile(source)) {
            List<Document> before = Yaml.documents(encrypted, Origin.of(source));
            List<Document> after = Yaml.documents(plain, Origin.of(source));
            for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
                redactor.hideDecrypted(before.get(i).value(), after.get(i).value());
            }
        } else {
            redactor.hide(plain);
            plain.lines().forEach(line -> redactor.hide(line.substring(line.indexOf('=') + 1)));
        }
    }
}
