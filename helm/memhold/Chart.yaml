apiVersion: v2
name: memhold
description: Long-term memory for AI agents, as a multi-tenant REST and MCP service
type: application
version: 0.1.0
appVersion: "0.1.0"
# The pause before an API pod stops needs 1.30.
kubeVersion: ">=1.30.0-0"
