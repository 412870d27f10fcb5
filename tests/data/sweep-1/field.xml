<scenario duration="1"><herd/></scenario>
