package dev.stowage.read.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import dev.stowage.programs.Workspace;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.UnsupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Decrypts a Kustomization's objects and files with the sops program. Only age keys are used, so no key service is called. */
final class Sops {
    static final Program PROGRAM = Program.SOPS;

    private static final List<String> SERVICES = List.of("kms", "gcp_kms", "azure_kv", "hc_vault", "hckms", "pgp");
    private static final Pattern SERVICE_LINE =
            Pattern.compile("(?m)^(sops_)?(key_groups__\\w+__)?(" + String.join("|", SERVICES) + ")__.*\\R?");
    private static final Map<String, Pattern> FORMATS = Map.of(
            "dotenv", Pattern.compile("(?m)^sops_mac=ENC\\["),
            "ini", Pattern.compile("(?m)^mac\\s+= ENC\\["),
            "json", Pattern.compile("\"mac\":\\s*\"ENC\\["),
            "yaml", Pattern.compile("(?m)^\\s+mac: ENC\\["));

    private final Definition definition;
    private final ReadContext context;
    private final References references;
    private final Fields decryption;

    Sops(Definition definition, ReadContext context, References references) {
        this.definition = definition;
        this.context = context;
        this.references = references;
        this.decryption = definition.spec().get("decryption");
    }

    private static boolean isEncrypted(Manifest object) {
        return !Json.text(object.body(), "sops", "mac").isEmpty();
    }

    Manifest decrypt(Manifest object) {
        if (Kustomization.is(object, "decrypt", "disabled")) {
            return object;
        }
        try {
            if (isEncrypted(object)) {
                return decryptWhole(object);
            }
            return decryption.isPresent() && object.kind().equals(Kind.SECRET) ? decryptEntries(object) : object;
        } catch (Gap gap) {
            context.findings().accept(gap.toFinding().in(definition.name()).about(object));
            return references.leaveOut(object.edit(body -> body.remove("sops")), definition.namespace());
        }
    }

    /** An input file of a secret generator. */
    byte[] decryptFile(Path file, byte[] content) {
        String text = new String(content, UTF_8);
        return decryption.isPresent()
                ? formatOf(text)
                        .map(format -> decryptText(text, format, file.toString(), Origin.of(file)))
                        .orElse(content)
                : content;
    }

    private Manifest decryptWhole(Manifest object) {
        if (!decryption.isPresent()) {
            throw new StowageException(
                    object.origin(),
                    object.id() + " is encrypted, but its Kustomization has no decryption",
                    "Add decryption: {provider: sops}.");
        }
        ObjectNode plain = Json.parse(run(object.body().toString(), "json", "json", object.origin()));
        context.redactor().hideDecrypted(object.body(), plain);
        context.redactor().learn(plain);
        return object.withBody(plain);
    }

    /** A Secret's entry may be a whole encrypted file. */
    private Manifest decryptEntries(Manifest secret) {
        Manifest result = secret;
        for (Map.Entry<String, String> entry : Catalog.data(secret).entrySet()) {
            Optional<String> format = formatOf(entry.getValue())
                    .filter(_ -> secret.body().path("data").has(entry.getKey()));
            if (format.isPresent()) {
                byte[] plain = decryptText(entry.getValue(), format.get(), entry.getKey(), secret.origin());
                result = result.edit(body -> Json.ensure(body, "data")
                        .put(entry.getKey(), Base64.getEncoder().encodeToString(plain)));
            }
        }
        return result;
    }

    private byte[] decryptText(String text, String format, String name, Origin origin) {
        // A file of no known format is stored as JSON with a single entry.
        boolean binary = format.equals("json")
                && !name.endsWith(".json")
                && Set.copyOf(Yaml.map(text, origin).propertyNames()).equals(Set.of("data", "sops"));
        byte[] plain = run(text, format, binary ? "binary" : format, origin);
        context.redactor().hide(new String(plain, UTF_8));
        return plain;
    }

    private static Optional<String> formatOf(String text) {
        return FORMATS.entrySet().stream()
                .filter(format -> format.getValue().matcher(text).find())
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
    }

    /** Like Flux, it ignores the checksum over the whole file, which any edit by kustomize breaks. Each value has its own. */
    private byte[] run(String encrypted, String format, String outputFormat, Origin origin) {
        if (!encrypted.contains("BEGIN AGE ENCRYPTED FILE")) {
            throw new UnsupportedException(
                    origin, "SOPS with a cloud KMS, Vault or PGP key", "Add an age recipient with sops updatekeys.");
        }
        Workspace workspace = context.programs().workspace();
        String keys = keys(workspace);
        if (keys.isBlank()) {
            String problem = "there is no age key to decrypt it with";
            String remedy = "Set SOPS_AGE_KEY_FILE, or create the Secret that decryption.secretRef names.";
            throw context.target().isRehearsal()
                    ? new Gap(origin, problem, remedy)
                    : new StowageException(origin, problem, remedy);
        }
        Path folder = workspace.scratch("sops");
        try {
            Path input = Workspace.write(
                    folder.resolve("encrypted"),
                    withAgeOnly(encrypted, format, origin).getBytes(UTF_8));
            Path output = folder.resolve("plain");
            Command.Result result = new Command(
                            context.programs().path(PROGRAM), Map.of("SOPS_AGE_KEY", keys, "HOME", folder.toString()))
                    .in(folder)
                    .args(
                            "decrypt",
                            "--ignore-mac",
                            "--input-type",
                            outputFormat.equals("binary") ? outputFormat : format)
                    .args("--output-type", outputFormat, "--output", output.toString(), input.toString())
                    .run();
            if (result.failed()) {
                throw new StowageException(
                        origin,
                        result.exitCode() == 128
                                ? "none of the age keys decrypts it"
                                : "sops cannot decrypt it: a value has been altered or moved",
                        "Try it with sops decrypt.");
            }
            return Folders.bytes(output);
        } finally {
            Workspace.delete(folder);
        }
    }

    private static String withAgeOnly(String encrypted, String format, Origin origin) {
        if (format.equals("dotenv") || format.equals("ini")) {
            return SERVICE_LINE.matcher(encrypted).replaceAll("");
        }
        boolean changed = false;
        List<JsonNode> documents =
                Yaml.documents(encrypted, origin).stream().map(Document::value).toList();
        for (JsonNode document : documents) {
            for (JsonNode group : Stream.concat(
                            Stream.of(document.path("sops")), Json.items(document, "sops", "key_groups").stream())
                    .toList()) {
                if (group instanceof ObjectNode keys
                        && SERVICES.stream()
                                .anyMatch(service -> !keys.path(service).isEmpty())) {
                    keys.remove(SERVICES);
                    changed = true;
                }
            }
        }
        Function<JsonNode, String> write = format.equals("json") ? JsonNode::toString : YamlWriter::write;
        return changed ? documents.stream().map(write).collect(Collectors.joining("---\n")) : encrypted;
    }

    /** Those of the Kustomization's Secret, and, unless the run is a tenant's, those where sops looks for the user's. */
    private String keys(Workspace workspace) {
        List<String> keys = new ArrayList<>();
        references.keys(decryption.get("secretRef"), definition.namespace()).forEach((name, key) -> {
            if (name.endsWith(".agekey")) {
                keys.add(key);
            }
        });
        if (!context.sources().isConfined()) {
            keys.add(workspace.variable("SOPS_AGE_KEY"));
            Stream.of(
                            Path.of(workspace.variable("SOPS_AGE_KEY_FILE")),
                            Path.of(workspace.variable("XDG_CONFIG_HOME"), "sops/age/keys.txt"),
                            workspace.home().resolve(".config/sops/age/keys.txt"),
                            workspace.home().resolve("Library/Application Support/sops/age/keys.txt"))
                    .filter(Files::isRegularFile)
                    .forEach(file -> keys.add(Text.read(file)));
        }
        return keys.stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> line.startsWith("AGE-SECRET-KEY-"))
                .collect(Collectors.joining("\n"));
    }
}
