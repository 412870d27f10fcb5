<scenario duration="120"><herd/></scenario>
