package dev.stowage.unit;

/**
 * Another deployer's hold on an object or a unit.
 *
 * @param owner worded to follow "is managed by"
 * @param handover the steps that release it without a restart or a deletion
 */
public record Claim(String owner, String handover) {}
