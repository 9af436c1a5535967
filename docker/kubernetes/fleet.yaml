# Servers that each hold many arenas and sites. They need the secret `agentrology`, with the key `token`:
# see docs/deployment.md.
apiVersion: v1
kind: Namespace
metadata:
  name: agentrology-fleet
  labels:
    # `baseline` refuses SYS_ADMIN and unconfined profiles. Keep all else out of this namespace.
    pod-security.kubernetes.io/enforce: privileged
---
# A server calls nobody, and an arena has no route to its pod's network. This is a second fence.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: no-egress
  namespace: agentrology-fleet
spec:
  podSelector: {}
  policyTypes: [Egress]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet
  namespace: agentrology-fleet
spec:
  # Remove this line to let fleet-autoscaler.yaml decide.
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app: agentrology-fleet }
  template:
    metadata:
      labels: { app: agentrology-fleet }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # A little over the drain's limit.
      terminationGracePeriodSeconds: 1830
      containers:
        - name: server
          image: registry.example.com/agentrology-fleet:0.1.0
          args: [serve, --host, 0.0.0.0, --no-web]
          env:
            - name: AGENTROLOGY_MAX_SESSIONS
              value: "64"
            - name: AGENTROLOGY_READY_MEMORY
              value: "1024"
            - name: AGENTROLOGY_DRAIN_TIMEOUT
              value: "1800"
            - name: AGENTROLOGY_TOKEN
              valueFrom:
                secretKeyRef: { name: agentrology, key: token }
          ports:
            - { name: http, containerPort: 8000 }
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 1
            failureThreshold: 120
          # A full or draining server gets no new connection, and keeps those that it has.
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 1
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          # 64 resting incidents and the planted hosts take under 4 GiB. The rest is for what agents run.
          resources:
            requests: { cpu: 500m, memory: 4Gi }
            limits: { memory: 8Gi }
          securityContext:
            runAsUser: 0
            readOnlyRootFilesystem: true
            # The runtime's profiles forbid pivot_root and mounts. Each arena has a filter of its own.
            seccompProfile: { type: Unconfined }
            appArmorProfile: { type: Unconfined }
            capabilities:
              drop: [ALL]
              # The last two are given up before the server starts.
              add: [SETUID, SETGID, KILL, SYS_ADMIN, SETPCAP]
---
# For WebSocket clients, whose session lives on its one connection.
apiVersion: v1
kind: Service
metadata:
  name: fleet
  namespace: agentrology-fleet
spec:
  selector: { app: agentrology-fleet }
  ports:
    - { name: http, port: 8000, targetPort: http }
---
# For the Python adapters, TRL's included, which choose one of this name's addresses for each episode.
apiVersion: v1
kind: Service
metadata:
  name: replicas
  namespace: agentrology-fleet
spec:
  clusterIP: None
  # They move on from a full server by themselves, and wait while all are full.
  publishNotReadyAddresses: true
  selector: { app: agentrology-fleet }
  ports:
    - { name: http, port: 8000, targetPort: http }
