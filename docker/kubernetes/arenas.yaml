# Where arenas run. Keep all else out of this namespace: whoever may create pods here can read its secrets.
apiVersion: v1
kind: Namespace
metadata:
  name: agentrology-arenas
  labels:
    # Refuses privileged pods and host mounts. `restricted` would refuse an arena's root too.
    pod-security.kubernetes.io/enforce: baseline
---
# No traffic in or out. Attaching goes through the kubelet, and needs none.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: agentrology-arenas
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: run-arenas
  namespace: agentrology-arenas
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, delete]
  # A WebSocket attach is a GET, and newer API servers also ask for `create`.
  - apiGroups: [""]
    resources: [pods/attach]
    verbs: [get, create]
