# docker buildx build --platform linux/amd64,linux/arm64 --tag IMAGE --push .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=devel
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /actiongate ./cmd/actiongate

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /actiongate /actiongate
# A number, so that the kubelet can check runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["/actiongate"]
