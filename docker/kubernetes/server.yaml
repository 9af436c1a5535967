# The server. It needs the secret `agentrology`, with the key `token`: see docs/deployment.md.
apiVersion: v1
kind: Namespace
metadata:
  name: agentrology
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: server
  namespace: agentrology
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: server-runs-arenas
  namespace: agentrology-arenas
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: run-arenas
subjects:
  - kind: ServiceAccount
    name: server
    namespace: agentrology
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: server
  namespace: agentrology
spec:
  # A WebSocket session stays with its replica. HTTP sessions and the pages need one replica, or affinity.
  replicas: 1
  selector:
    matchLabels: { app: agentrology-server }
  template:
    metadata:
      labels: { app: agentrology-server }
    spec:
      serviceAccountName: server
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: server
          image: registry.example.com/agentrology-env:0.1.0
          args: [/usr/sbin/agentrology, serve, --host, 0.0.0.0, --backend, kubernetes]
          env:
            - name: LOCAL_IMAGE_NAME
              value: registry.example.com/agentrology-arena:0.1.0
            - name: AGENTROLOGY_MAX_SESSIONS
              value: "64"
            - name: AGENTROLOGY_WARM
              value: "4"
            - name: AGENTROLOGY_TOKEN
              valueFrom:
                secretKeyRef: { name: agentrology, key: token }
          ports:
            - { name: http, containerPort: 8000 }
          # The server listens once its first two pods have run, which may take an image pull.
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 2
            failureThreshold: 180
          readinessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: server
  namespace: agentrology
spec:
  selector: { app: agentrology-server }
  ports:
    - { name: http, port: 8000, targetPort: http }
